"""Why a set of pieces does not make one puzzle."""
