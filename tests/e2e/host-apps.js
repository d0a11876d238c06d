// hosts.spec.js bundles these two apps. Each shows the element in the way that is usual in its framework.
import "roc-explorer/element";
import { createElement, StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { createApp, h, reactive, ref } from "vue";

const COLUMNS = { label: [1, 0, 1, 0], a: [0.9, 0.7, 0.6, 0.1], b: [58, 53, 57, 52] };
const CSV = "label,a,b\n1,0.9,58\n0,0.7,53\n1,0.6,57\n0,0.1,52\n";

/** Each rendering makes new inputs, and gives back the threshold that it has heard. */
function ReactApp({ kind }) {
  const [point, setPoint] = useState(null);
  const data = {
    columns: structuredClone(COLUMNS),
    file: [new File([CSV], "scores.csv")],
    address: new URL("scores.csv", location.href),
  }[kind];
  const onchange = (event) => setPoint(event.detail);
  return createElement(
    "div",
    null,
    createElement("roc-explorer", { data, scores: ["a", "b"], threshold: point?.threshold, onchange }),
    createElement("output", { className: "heard" }, point?.tp),
  );
}

function vueApp(kind) {
  const data =
    kind === "file" ? ref([new File([CSV], "scores.csv")]) : ref(reactive(structuredClone(COLUMNS)));
  const [scores, point] = [ref(["a", "b"]), ref(null)];
  window.vuePoint = point;
  const onChange = (event) => {
    point.value = event.detail;
  };
  return () => [
    h("roc-explorer", {
      data: data.value,
      scores: scores.value,
      threshold: point.value?.threshold,
      onChange,
    }),
    h("output", { class: "heard" }, point.value?.tp),
  ];
}

const place = () => document.body.appendChild(document.createElement("section"));
window.mount = {
  React: (kind) =>
    createRoot(place()).render(createElement(StrictMode, null, createElement(ReactApp, { kind }))),
  Vue: (kind) => void createApp({ setup: () => vueApp(kind) }).mount(place()),
};
