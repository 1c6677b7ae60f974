"""The running site: settings, addresses, commands and the pages that span apps."""
