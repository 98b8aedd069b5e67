"""The examples of the OpenAPI document, recorded by playing on a real service."""
