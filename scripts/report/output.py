"""Renders a document, and puts its files in place only once all are whole."""
import base64
import multiprocessing
import os
import re
import shutil
import tempfile
from pathlib import Path

import jinja2

from report.charts.canvas import Image, render
from report.document import Chart, Document, slug
from report.model import BadInput, group

SIGNATURES = {"index.html": b'<meta name="generator" content="puzzlelab">',
              "report.md": b"<!-- drawn by puzzlelab -->"}
OWN_NAMES = ("charts", *SIGNATURES)

# A chart's `draw` cannot be pickled, so forked workers inherit this list.
pending: list[Chart] = []


def render_pending(index: int) -> Image:
    return render(pending[index])


def render_charts(charts: list[Chart]) -> dict[str, Image]:
    for name, namesakes in group(charts, lambda c: slug(c.name)).items():
        for number, chart in enumerate(namesakes, 1):
            chart.name = f"{name}_{number}" if number > 1 else name
    pending[:] = charts
    workers = min(len(os.sched_getaffinity(0)), 8)
    with multiprocessing.get_context("fork").Pool(workers) as pool:
        images = pool.map(render_pending, range(len(charts)), chunksize=1)
    return {chart.name: image for chart, image in zip(charts, images)}


def markdown_text(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|~$]|^[#+-]", r"\\\g<0>", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def render_files(document: Document) -> dict[str, bytes]:
    images = render_charts(document.charts)
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("report"),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    templates.filters.update(
        slug=slug, md=markdown_text,
        base64=lambda data: base64.b64encode(data).decode())
    files = {}
    for name, image in images.items():
        files[f"charts/{name}.svg"] = image.svg
        if image.png:
            files[f"charts/{name}.png"] = image.png
    for name in "report.md", "index.html":
        files[name] = templates.get_template(name).render(
            document=document, images=images).encode()
    return files


def check_destination(folder: Path) -> None:
    """An earlier report may be replaced, since it can be made again."""
    pages = {name: signature in (folder / name).read_bytes()
             for name, signature in SIGNATURES.items()
             if (folder / name).is_file()}
    if next(iter(pages.values()), False):
        return
    for name in OWN_NAMES:
        if (folder / name).exists():
            raise BadInput(f"{folder / name} is not part of an earlier "
                           "report; choose another --out")


def earlier_charts(folder: Path) -> set[str]:
    text = folder / "report.md"
    names = re.findall(r"^!.*\]\((charts/[\w-]+)\.svg\)$",
                       text.read_text("utf-8", "replace")
                       if text.is_file() else "", re.MULTILINE)
    return {name + ending for name in names for ending in (".svg", ".png")}


def publish(document: Document, folder: Path) -> None:
    files = render_files(document)
    outdated = earlier_charts(folder) - set(files)
    folder.mkdir(parents=True, exist_ok=True)
    for abandoned in folder.glob(".draft" + "?" * 8):
        shutil.rmtree(abandoned, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=".draft", dir=folder) as draft:
        Path(draft, "charts").mkdir()
        for name, content in files.items():
            Path(draft, name).write_bytes(content)
        # The page first, so that a folder that was cut off is known as ours.
        Path(draft, "index.html").replace(folder / "index.html")
        (folder / "charts").mkdir(exist_ok=True)
        for name in files.keys() - {"index.html"}:
            Path(draft, name).replace(folder / name)
    for name in outdated:
        (folder / name).unlink(missing_ok=True)
