"""The browser client's files, as the server sends them and as the offline app's static site."""


class SiteError(OSError):
    """The offline app can't be built or written. `str()` gives the cause and what to do."""
