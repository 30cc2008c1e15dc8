"""What commands share: the `terminal`, the `process`, the `values` of flags, and `piles`."""
