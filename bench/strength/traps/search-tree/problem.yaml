name: Next Below
