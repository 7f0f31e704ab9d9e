name: Islands
