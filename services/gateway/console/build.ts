export async function buildConsole(_directory: string): Promise<void> {}
