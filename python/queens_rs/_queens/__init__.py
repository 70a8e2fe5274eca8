"""N queens: what is naturally Python round the native searches."""
