export { BashTool, type BashToolOptions } from "./bash-tool.ts";
export { bashToolService } from "./service.ts";
