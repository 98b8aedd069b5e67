"""Who is calling: their credentials, what each may do, and how often."""
