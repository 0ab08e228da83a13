"""The examples in the OpenAPI document, a file for each resource.

Each has `REQUESTS`, by operation id and then by title, and `replies()`, by operation id. The
replies come from playing the requests.
"""

EXAMPLE_ID = "q3Zr8Kx1T0uWm5bYc2Lh7A"
