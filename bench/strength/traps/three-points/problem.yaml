name: Three Points
