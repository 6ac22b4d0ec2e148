// The box for a new text. Text over the limit is refused whole, and never cut.
{
  const box = document.getElementById("text");
  const limit = Number(box.dataset.limit);
  const length = () => [...box.value].length;
  const showLength = () => {
    const counter = document.getElementById("length");
    counter.textContent = `${length()} / ${limit} characters`;
    counter.classList.toggle("over", length() > limit);
  };
  const showBusy = (isBusy) => {
    document.getElementById("label").textContent = isBusy ? "Labelling…" : "Label";
    document.body.setAttribute("aria-busy", isBusy);
  };
  const problem = document.getElementById("problem");
  const serversProblem = problem.textContent;
  box.addEventListener("input", () => {
    showLength();
    if (length() <= limit) problem.textContent = "";
  });
  box.form.addEventListener("submit", (event) => {
    if (length() <= limit) return showBusy(true);
    event.preventDefault();
    problem.textContent = `The text has ${length()} characters, and the limit is ${limit}. Shorten it.`;
  });
  // After Back, a browser would leave the later text in the box, above this page's answer.
  addEventListener("pageshow", () => {
    showBusy(false);
    box.value = box.defaultValue;
    problem.textContent = serversProblem;
    showLength();
  });
}
