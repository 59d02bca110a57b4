// The tests of the package. `./dev test package` builds its tarball, finds Chromium, and runs them.

import site from "../../playwright.config.ts";

export default { ...site, testDir: ".", globalSetup: [] };
