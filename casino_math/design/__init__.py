"""Pay-table design: formulas, target edges and sweeps."""
