"""From senses to what a dictionary says of them: entries and contrasts."""

__all__: list[str] = []
