// Reports the focused window once. Plasma 5 calls a window a client.
const focused = workspace.activeWindow || workspace.activeClient;
report(focused ? {
    name: String(focused.resourceClass),
    title: String(focused.caption),
    fullscreen: focused.fullScreen,
    window: String(focused.internalId),
    process: focused.pid,
} : {});
