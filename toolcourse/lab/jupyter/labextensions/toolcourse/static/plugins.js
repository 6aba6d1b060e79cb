// Two plugins. The first saves a document two seconds after a change, one save at a time.
//
// JupyterLab's own autosave cannot be set that short. On a busy computer it starts a save while
// the last is under way, takes that one's file for someone else's, and asks "File Changed".
(() => {
  const DELAY_MS = 2000;
  const watched = new WeakSet();

  function watch(app, context) {
    if (watched.has(context)) return;
    watched.add(context);

    const save = context.save.bind(context);
    let last = Promise.resolve();
    context.save = () => (last = last.catch(() => {}).then(save));

    let isDue = false;
    context.model.contentChanged.connect(async () => {
      if (isDue) return;
      isDue = true;
      await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
      await last.catch(() => {});
      isDue = false;
      const isWanted = app.commands.isToggled("docmanager:toggle-autosave");
      if (isWanted && !context.isDisposed && context.model.dirty && context.canSave !== false) {
        context.save().catch(() => {}); // JupyterLab has shown the error
      }
    });
  }

  const saving = {
    id: "toolcourse:saving",
    autoStart: true,
    activate(app) {
      for (const kind of ["Notebook", "Editor"]) {
        app.docRegistry.addWidgetExtension(kind, { createNew: (_, context) => watch(app, context) });
      }
    },
  };

  // Mermaid's dark theme labels an edge in grey on this grey. JupyterLab has no setting for it,
  // and shows a diagram as an image, which no style sheet reaches.
  const LABEL_GREY = /hsl\(0, 0%, 34\.41\d*%\)/g;
  let shared; // JupyterLab's own packages

  const diagrams = {
    id: "toolcourse:diagrams",
    autoStart: true,
    async activate() {
      const [mermaid] = Object.values(shared["@jupyterlab/mermaid"]);
      const { prototype } = (await mermaid.get())().MermaidManager;
      const makeFigure = prototype.makeMermaidFigure;
      prototype.makeMermaidFigure = function (drawn) {
        return makeFigure.call(this, { ...drawn, svg: drawn.svg.replace(LABEL_GREY, "#222") });
      };
    },
  };

  // What JupyterLab expects of a built extension. This one imports nothing, so it needs no build.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.toolcourse = {
    init(scope) {
      shared = scope;
    },
    get: async () => () => ({ __esModule: true, default: [saving, diagrams] }),
  };
})();
