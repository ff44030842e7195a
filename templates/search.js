// @ts-check
// Starts the built-in search and filters. Add your own script below, or put your own search in its
// place. Rolls, looks at links and the tracker work either way.
document.dispatchEvent(new Event("eemc-search"));
