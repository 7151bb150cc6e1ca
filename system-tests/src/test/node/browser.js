const { chromium } = require("playwright-core");

/** Chromium, with nothing of its own to fetch. */
exports.launch = (executablePath) =>
  chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
  });
