// The choice of theme.

const THEME_KEY = "statescript-theme";

function bindTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const style = document.documentElement.style;
  const isDark = () => (style.colorScheme ? style.colorScheme === "dark" : system.matches);
  const label = () => setText(byId("theme"), isDark() ? "Light" : "Dark");
  style.colorScheme = storage()?.getItem(THEME_KEY) ?? "";
  label();
  system.addEventListener("change", label);
  byId("theme").addEventListener("click", () => {
    style.colorScheme = isDark() ? "light" : "dark";
    storage()?.setItem(THEME_KEY, style.colorScheme);
    label();
  });
}

/** A browser that is set to keep no site data throws at the very mention of its storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
