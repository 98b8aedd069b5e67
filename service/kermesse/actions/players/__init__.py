"""Who the players are: their accounts, profiles, records and boards."""
