current_setting('threads')
