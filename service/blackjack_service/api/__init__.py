"""The HTTP face: routes, views from core to schemas, problems and limits."""
