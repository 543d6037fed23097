"""Ways of choosing who runs next."""
