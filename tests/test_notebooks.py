from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_notebook_runs_and_draws(path, request, monkeypatch, tmp_path):
    notebook = nbformat.read(path, 4)
    if any("LISA_DATA" in cell.source for cell in notebook.cells):
        monkeypatch.setenv("LISA_DATA", str(request.getfixturevalue("shared_data")))
    monkeypatch.delenv("LISA_LEXICON", raising=False)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any("image/png" in output.get("data", ()) for output in outputs)
