from .nordic import Nordic


class Farmhouse(Nordic):
    pass
