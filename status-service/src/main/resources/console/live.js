// Keeps a page current, says so when it cannot, and shows what came of a click.
(() => {
  'use strict';

  const REST_MS = 2000;
  const TOAST_MS = 6000;
  const live = document.getElementById('live');
  const stale = document.getElementById('stale');
  const toast = document.getElementById('toast');
  let paused = false;
  let drawnAt = new Date();
  let toastTimer;

  const selecting = () => !getSelection().isCollapsed && !document.activeElement.matches('input, textarea');
  const held = () => paused || selecting();
  const isWrite = event => event.detail.requestConfig.verb === 'post';

  function refresh() {
    if (live && !document.hidden && !held()) htmx.trigger(live, 'refresh');
  }

  function showState() {
    const [state, words] = !stale.hidden ? ['bad', 'Not updating']
        : paused ? ['quiet', 'Paused']
        : selecting() ? ['quiet', 'Paused while text is selected']
        : ['good', 'Live'];
    if (live && live.textContent !== words) live.textContent = words;
    if (live) live.dataset.state = state;
  }

  function causeOf(xhr) {
    const notice = new DOMParser().parseFromString(xhr.responseText, 'text/html').querySelector('#notice p');
    return notice?.textContent.trim() ?? (xhr.status ? `The answer has status ${xhr.status}.` : 'Muster does not answer.');
  }

  function showOutcome(xhr) {
    if (!toast.firstElementChild) {
      toast.append(Object.assign(document.createElement('div'), {className: 'bad', textContent: causeOf(xhr)}));
    }
    clearTimeout(toastTimer);
    // A refusal stays until it has been read.
    if (toast.querySelector('.good')) toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
  }

  document.addEventListener('htmx:configRequest', ({detail}) => {
    for (const [name, value] of [...detail.formData]) {
      if (value === '') detail.formData.delete(name);
    }
  });

  document.addEventListener('htmx:beforeSwap', event => {
    if (isWrite(event)) event.detail.shouldSwap = true;
    else if (event.detail.requestConfig.elt === live && held()) event.detail.shouldSwap = false;
  });

  // It listens to the request itself, since an update may take the form off the page before the answer comes.
  document.addEventListener('htmx:beforeSend', event => {
    const {xhr} = event.detail;
    let superseded = false;
    if (isWrite(event)) toast.replaceChildren();
    xhr.addEventListener('abort', () => superseded = true);
    xhr.addEventListener('loadend', () => {
      if (superseded) return;
      if (isWrite(event)) {
        showOutcome(xhr);
        refresh();
        return;
      }
      stale.hidden = xhr.status === 200;
      if (stale.hidden) drawnAt = new Date();
      const words = `This is how things stood at ${drawnAt.toISOString().slice(11, 19)} UTC. `;
      if (!stale.hidden && stale.textContent !== words + causeOf(xhr)) stale.textContent = words + causeOf(xhr);
      showState();
    });
  });

  document.addEventListener('keydown', event => {
    const search = document.querySelector('input[type=search]');
    if (event.key === 'Escape') toast.replaceChildren();
    if (event.key === '/' && search && !event.target.matches('input, textarea, select') && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      search.select();
      search.focus();
    }
  });
  toast.addEventListener('click', () => selecting() || toast.replaceChildren());

  if (live) {
    live.hidden = false;
    live.addEventListener('click', () => {
      paused = !paused;
      showState();
      refresh();
    });
    document.addEventListener('selectionchange', showState);
    document.addEventListener('visibilitychange', refresh);
    setInterval(refresh, REST_MS);
    showState();
  }
})();
