const widget = document.querySelector('#failover');

document.querySelector('#kill').addEventListener('click', () => widget.lab?.do({ kill: 'm1' }));
widget.addEventListener('labevent', ({ detail }) => {
  document.querySelector('#news').textContent = `${detail.node} ${detail.kind}`;
});
