from .nordic import Nordic


class Rattan(Nordic):
    pass
