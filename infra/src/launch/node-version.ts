// Imported before anything that an older Node would crash on. `localeCompare` would load ICU, at every command's start.
const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if ((major === 20 && minor < 19) || major < 20 || !process.getBuiltinModule) {
  console.error(`belay: Node ${process.versions.node} is too old; install 20.19, or 22.3 or later`);
  process.exit(1);
}
