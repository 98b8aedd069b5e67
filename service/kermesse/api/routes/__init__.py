"""One router for each resource, with its models. The models of answers describe them in OpenAPI."""
