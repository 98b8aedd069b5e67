"""What one room can do to another, by sending each route's heaviest request as fast as it can."""
