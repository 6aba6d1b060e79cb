"""The IPython extension that `lab` gives each kernel. It adds the usual cause to a NameError."""

from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

from utils.messages import tr


class CourseKernels(KernelSpecManager):
    """A lesson cannot load the extension itself: it is for those who have skipped every cell."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        if kernel_name == "python3" and "ipykernel_launcher" in spec.argv:
            spec.argv = [*spec.argv, f"--ext={__name__}"]
        return spec


def load_ipython_extension(shell: Any) -> None:
    shell.events.register("post_run_cell", _explain_name_error)


def _explain_name_error(result: Any) -> None:
    error = getattr(result, "error_in_exec", None)
    if type(error) is NameError and error.name:
        print(
            tr(
                "This kernel has not run a cell that defines `{name}`. A kernel starts empty, "
                "whatever outputs you see.\nClick this cell, choose Run > Run All Above Selected "
                "Cell, "
                "then run it again. If that does not help, check the spelling.",
                name=error.name,
            )
        )
