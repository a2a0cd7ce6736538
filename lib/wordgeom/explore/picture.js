// An explorer's picture, in a notebook or on a page: events go out, and markup comes back.

const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", " "];

// `send(event)` returns a promise that settles once the host has called `show` with the answer.
export function mount(element, send) {
  const waiting = [];
  let busy = false;
  let grabbed = null;
  let pointed = "";

  // One event is under way at a time. A passing one gives way to whatever comes next.
  async function post(event, passing = false) {
    if (waiting.at(-1)?.passing) waiting.pop();
    waiting.push({ event, passing });
    if (busy) return;
    busy = true;
    while (waiting.length) {
      try {
        await send(waiting.shift().event);
      } catch (error) {
        console.error(error);
      }
    }
    busy = false;
  }

  function place(event, svg) {
    const point = new DOMPoint(event.clientX, event.clientY);
    const { x, y } = point.matrixTransform(svg.getScreenCTM().inverse());
    return [x, y];
  }

  function point(event) {
    const mark = event.target.closest(".pick, .read");
    const target = mark?.dataset.target ?? "";
    if (target !== pointed || mark?.matches(".field")) {
      const at = mark && event.clientX !== undefined && place(event, mark.ownerSVGElement);
      post({ type: "point", target, ...(at && { at }) }, true);
    }
    pointed = target;
  }

  function leave() {
    if (pointed && !grabbed) post({ type: "point", target: (pointed = "") }, true);
  }

  function drag(type, event) {
    if (grabbed?.pointer !== event.pointerId) return;
    const { target, from, svg, at: last } = grabbed;
    const at = (grabbed.at = event.type === "pointercancel" ? last : place(event, svg));
    if (type === "release" || `${at}` !== `${last}`) post({ type, target, from, at }, type === "drag");
  }

  function release(event) {
    if (grabbed?.pointer !== event.pointerId) return;
    drag("release", event);
    grabbed = null;
    element.classList.remove("wg-dragging");
  }

  const listeners = {
    pointerdown(event) {
      const mark = event.target.closest(".drag");
      if (!mark) return point(event);
      if (event.button || grabbed) return;
      const svg = mark.ownerSVGElement;
      const from = place(event, svg);
      grabbed = { target: mark.dataset.target, pointer: event.pointerId, svg, from };
      element.setPointerCapture(event.pointerId);
      element.classList.add("wg-dragging");
      event.preventDefault();
      mark.focus({ preventScroll: true, focusVisible: false });
      drag("drag", event);
    },
    pointermove: (event) => (grabbed ? drag("drag", event) : point(event)),
    // Where a browser has this, it comes without waiting for the next frame.
    pointerrawupdate: (event) => drag("drag", event),
    pointerup: release,
    pointercancel: release,
    pointerleave: (event) => event.pointerType !== "touch" && leave(),
    // A finger on a grip drags it; anywhere else it scrolls the page.
    touchstart: (event) => event.target.closest(".drag") && event.preventDefault(),
    click(event) {
      const mark = event.target.closest(".pick, [data-switch]");
      if (mark?.dataset.switch) post({ type: "switch", target: mark.dataset.switch });
      else if (mark) {
        post({ type: "click", target: mark.dataset.target, at: place(event, mark.ownerSVGElement) });
      }
    },
    focusin: (event) => event.target.dataset.target !== pointed && point(event),
    focusout: leave,
    keydown(event) {
      const target = event.target.dataset.target;
      if (!target || !KEYS.includes(event.key)) return;
      event.preventDefault();
      post({ type: "key", target, key: event.key, shift: event.shiftKey }, event.repeat);
    },
  };
  for (const [type, listener] of Object.entries(listeners)) {
    element.addEventListener(type, listener, { passive: false });
  }
  element.classList.add("wg-picture");

  return {
    show({ picture, stale }) {
      const focused = element.contains(document.activeElement) && document.activeElement;
      const target = focused && focused.dataset.target;
      const fresh = document.createElement("template");
      fresh.innerHTML = picture;
      patch(element, fresh.content);
      element.classList.toggle("wg-stale", stale);
      if (target && document.activeElement.dataset.target !== target) {
        const marks = [...element.querySelectorAll("[data-target]")];
        const same = marks.find((mark) => mark.dataset.target === target);
        same?.focus({ preventScroll: true, focusVisible: !grabbed });
      }
    },
  };
}

// Change only what differs, so that the browser repaints little and a finger keeps its hold.
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, i) => {
    const present = old.childNodes[i];
    if (!present) old.append(node);
    else if (present.isEqualNode(node)) return;
    else if (present.nodeName !== node.nodeName || !node.attributes) present.replaceWith(node);
    else {
      for (const name of present.getAttributeNames()) {
        if (!node.hasAttribute(name)) present.removeAttribute(name);
      }
      for (const { name, value } of node.attributes) {
        if (present.getAttribute(name) !== value) present.setAttribute(name, value);
      }
      patch(present, node);
    }
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}
