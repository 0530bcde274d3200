// A way for htmx to swap that changes only what differs, so that focus, scrolling and hovering outlast an update.
// Elements are matched by id, or else by position. One with data-keep belongs to the visitor, and is left alone.
(() => {
  'use strict';

  function patch(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    } else if (!old.hasAttribute('data-keep') && !old.isEqualNode(fresh)) {
      const {value} = fresh;
      patchAttributes(old, fresh);
      patchChildren(old, fresh);
      // An option that moves may lose its selection.
      if (old.nodeName === 'SELECT') old.value = value;
    }
  }

  function patchAttributes(old, fresh) {
    for (const name of old.getAttributeNames()) {
      // What the visitor has unfolded stays open.
      if (!fresh.hasAttribute(name) && name !== 'open') old.removeAttribute(name);
    }
    for (const {name, value} of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
  }

  function patchChildren(old, fresh) {
    const byId = new Map([...old.children].filter(child => child.id).map(child => [child.id, child]));
    let at = old.firstChild;
    const removeUpTo = end => {
      while (at !== end) {
        const gone = at;
        at = at.nextSibling;
        gone.remove();
      }
    };
    for (const wanted of [...fresh.childNodes]) {
      const match = wanted.id ? byId.get(wanted.id) : !at?.id && at;
      byId.delete(wanted.id);
      if (match?.nodeName !== wanted.nodeName) {
        old.insertBefore(wanted, at);
        continue;
      }
      if (match.parentNode === old) {
        removeUpTo(match);
        at = match.nextSibling;
      } else {
        old.insertBefore(match, at);
      }
      patch(match, wanted);
    }
    removeUpTo(null);
  }

  htmx.defineExtension('patch', {
    handleSwap(style, target, fragment) {
      if (style !== 'patch' || !fragment.firstElementChild) return style === 'patch' && [target];
      const focused = document.activeElement;
      patch(target, fragment.firstElementChild);
      // A row that moved was out of the document for a moment; a button whose work is done is gone for good.
      if (document.activeElement !== focused) {
        (focused.isConnected ? focused : document.querySelector('main')).focus({preventScroll: true});
      }
      return [target];
    },
  });
})();
