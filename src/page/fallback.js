// A classic script, which any browser can run. It comes after the modules, and speaks if they didn't start.

if (!document.body.hasAttribute("data-started")) {
  document.body.setAttribute("data-failed", "");
}
