"""A chat bot for UNO, on the console, on Telegram or on Discord. See docs/chat-bot.md."""
