from .nordic import Nordic


class Deco(Nordic):
    pass
