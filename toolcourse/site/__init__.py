"""The static site: Markdown made from the lessons and manual, for Sphinx and Pagefind."""
