#!/usr/bin/env python3
"""Writes the manual as HTML into a folder."""
import html
import re
import shutil
import sys
from pathlib import Path

import markdown

DOCS = Path(__file__).resolve().parents[1] / "docs"
PAGE = """<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>{title} · Inkfacet</title>
<style>
body {{ font: 16px/1.5 sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em }}
img {{ max-width: 100% }} pre {{ overflow: auto }} table {{ border-collapse: collapse }}
td, th {{ border: 1px solid #8886; padding: .3em .6em; text-align: left }}
</style>
<nav>{links}</nav>
{body}
</html>
"""

folder = Path(sys.argv[1])
shutil.rmtree(folder, ignore_errors=True)
shutil.copytree(DOCS / "images", folder / "images")
texts = {page.stem: page.read_text("utf-8") for page in sorted(DOCS.glob("*.md"))}
titles = {name: html.escape(text.splitlines()[0].lstrip("# ")) for name, text in texts.items()}
links = " · ".join(f'<a href="{name}.html">{title}</a>' for name, title in titles.items())
for name, text in texts.items():
    for outside in re.findall(r"]\((\.\./.*?)\)", text):
        shutil.copyfile(DOCS / outside, folder / "images" / Path(outside).name)
        text = text.replace(outside, "images/" + Path(outside).name)
    body = markdown.markdown(re.sub(r"(]\([\w-]+)\.md", r"\1.html", text),
                             extensions=["tables", "fenced_code", "toc"])
    page = PAGE.format(title=titles[name], links=links, body=body)
    (folder / f"{name}.html").write_text(page, "utf-8")
