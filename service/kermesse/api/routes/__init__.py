"""One router for each resource, with the models of its requests."""
