"""Every link, picture and anchor within the project resolves, and the README lists every page."""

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

    def test_every_picture_is_shown(self):
        shown = {path for page in PAGES for path, _ in links(page)}
        self.assertEqual({path for path in TRACKED if ROOT / "docs/images" in path.parents} - shown,
                         set())
