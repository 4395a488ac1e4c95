from .nordic import Nordic


class Japandi(Nordic):
    pass
