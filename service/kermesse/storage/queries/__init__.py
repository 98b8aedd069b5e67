"""Every statement that the service runs, one module for each table or view."""
