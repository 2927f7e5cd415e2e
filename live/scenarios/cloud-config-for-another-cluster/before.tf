# Nothing exists yet.
