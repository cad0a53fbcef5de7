"""`evalrun audit`: what each agent may really do, and what widened."""
