name: Next Free Day
