from .nordic import Nordic


class Brutalist(Nordic):
    pass
