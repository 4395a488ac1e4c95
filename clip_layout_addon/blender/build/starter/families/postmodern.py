from .nordic import Nordic


class Postmodern(Nordic):
    pass
