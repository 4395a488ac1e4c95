import torch


class AdamW(torch.optim.AdamW):
    """At each step torch's own asks the GPU whether a graph is being captured, even for weights on the CPU.

    A full card answers with an error. We capture no graphs, so this one does not ask.
    """

    def _accelerator_graph_capture_health_check(self) -> None:
        pass

    _cuda_graph_capture_health_check = _accelerator_graph_capture_health_check  # its name in older releases
