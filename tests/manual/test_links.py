"""Links, anchors, names and paths in the manual resolve, and the README lists every page."""

import re
import unittest
from collections import Counter
from functools import cache
from urllib.parse import unquote, urlsplit

from pages import PAGES, ROOT, TRACKED, blocks, spans


@cache
def anchors(page):
    """As GitHub makes them from the headings."""
    found, seen = set(), Counter()
    for opening, heading in zip(blocks(page), blocks(page)[1:]):
        if opening.type == "heading_open":
            text = "".join(span.content for span in heading.children)
            slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    return found


def links(page):
    """Each as a file and an anchor. Those to other sites are left out, as CI needs no network."""
    for token in *blocks(page), *spans(page):
        targets = [token.attrs[key] for key in ("href", "src") if key in token.attrs]
        if token.type.startswith("html_"):
            targets = re.findall(r'(?:href|src)="([^"]*)"', token.content)
        for url in map(urlsplit, targets):
            if not url.scheme:
                yield (page.parent / unquote(url.path or page.name)).resolve(), url.fragment


class Links(unittest.TestCase):
    def test_each_resolves(self):
        known = {*TRACKED, *(folder for path in TRACKED for folder in path.parents)}
        self.assertEqual([f"{page.relative_to(ROOT)}: {path}#{anchor}"
                          for page in PAGES for path, anchor in links(page)
                          if path not in known or anchor and anchor not in anchors(path)], [])

    def test_the_readme_lists_every_page(self):
        listed = {path for path, _ in links(ROOT / "README.md")}
        self.assertEqual(set(ROOT.glob("docs/*.md")) - listed, set())

    def test_each_page_that_the_code_names_exists(self):
        self.assertEqual([f"{path.relative_to(ROOT)}: {name.decode()}" for path in TRACKED
                          for name in re.findall(rb"docs/[a-z/-]+\.md", path.read_bytes())
                          if not (ROOT / name.decode()).exists()], [])

    def test_every_picture_is_shown(self):
        shown = {path for page in PAGES for path, _ in links(page)}
        self.assertEqual({path for path in TRACKED if ROOT / "docs/images" in path.parents} - shown,
                         set())


class Names(unittest.TestCase):
    def unknown(self, pattern, is_known):
        return {f"{page.relative_to(ROOT)}: {name}" for page in PAGES
                for name in re.findall(pattern, page.read_text(encoding="utf-8"))
                if not is_known(name)}

    def test_each_call_or_constant_is_declared(self):
        sources = [path for path in TRACKED if path.suffix not in (".md", ".png", ".jpg", ".gif")]
        declared = {name.decode() for path in sources
                    for name in re.findall(rb"(?i)amble_\w+", path.read_bytes())}
        self.assertEqual(self.unknown(r"(?<!#)\b(?:amble|AMBLE)_\w+", declared.__contains__), set())

    def test_each_quoted_path_exists(self):
        pattern = r"`((?:apps|bench|docs|examples|include|scripts|src|tests)/[a-z0-9_./-]+)[` ]"
        missing = self.unknown(pattern, lambda name: (ROOT / name).exists())
        # That page's paths are from its own packages' folders.
        self.assertEqual({each for each in missing if not each.startswith("docs/web.md")}, set())
