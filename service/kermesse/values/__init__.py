"""The checks of what people type: passwords, and short texts such as titles."""
