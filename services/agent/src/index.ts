export { Agent, type AgentOptions } from "./agent.ts";
export { AnthropicAdapter } from "./models/anthropic.ts";
export { ChatCompletionsAdapter } from "./models/chat-completions.ts";
export type { ModelAdapter } from "./models/model.ts";
export { agentService } from "./service.ts";
