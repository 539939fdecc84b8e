// Opens the panel. It is a window and not a popup, which would close at the first click elsewhere and lose the draft.

chrome.action.onClicked.addListener(async (tab) => {
  const isOpen = await chrome.runtime.sendMessage({ invokedOn: tab.id }).catch(() => false);
  if (!isOpen) await chrome.windows.create({ url: `panel.html#${tab.id}`, type: "popup", width: 520, height: 820 });
});
