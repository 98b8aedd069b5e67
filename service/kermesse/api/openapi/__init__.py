"""The OpenAPI document, with its recorded examples."""
