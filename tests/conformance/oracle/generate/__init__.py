"""Random valid graphs and machines, nested in each other, with random calls to make on them."""
